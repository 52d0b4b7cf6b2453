from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.agreement.serializers import ReportSerializer
from aparsin.web.api import ProblemSerializer, caller
from corpus.community.access import member_of, overseen_varieties
from corpus.community.models import Role


class ReportView(APIView):
    @extend_schema(
        summary="Read each variety's texts, validation results and agreement",
        description="Computed when asked for. Coordinators get every variety, and leads their own.",
        responses={200: ReportSerializer, 403: ProblemSerializer, 404: ProblemSerializer},
    )
    def get(self, request: Request, slug: str) -> Response:
        # Here, so that the server starts without NumPy.
        from annotation.agreement.report import build_report

        member = member_of(caller(request), slug, at_least=Role.LEAD)
        return Response(build_report(member.project, varieties=overseen_varieties(member)))
