from io import BytesIO

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.queue.claiming import claim_items
from annotation.workbench import serializers
from annotation.workbench.access import campaign_for_work, open_campaigns_for
from annotation.workbench.receiving import receive_answers
from aparsin.web.api import ProblemSerializer, caller


class CampaignsView(APIView):
    @extend_schema(
        summary="List the open campaigns that you may work on",
        responses=serializers.CampaignListSerializer,
    )
    def get(self, request: Request) -> Response:
        campaigns = open_campaigns_for(caller(request))
        return Response(serializers.CampaignListSerializer({"campaigns": campaigns}).data)


class ClaimView(APIView):
    @extend_schema(
        summary="Reserve items to answer",
        description="Items that you already hold come first, and their leases are renewed.",
        request=serializers.ClaimRequestSerializer,
        responses={
            200: serializers.ClaimSerializer,
            403: ProblemSerializer,
            404: ProblemSerializer,
        },
    )
    def post(self, request: Request, campaign_id: int) -> Response:
        campaign, member = campaign_for_work(caller(request), campaign_id)
        wish = serializers.ClaimRequestSerializer(data=request.data)
        wish.is_valid(raise_exception=True)
        claim = claim_items(campaign_id=campaign.id, user=caller(request), **wish.validated_data)
        shown = serializers.shown_with(campaign, member, claim.items)
        return Response(serializers.ClaimSerializer(claim, context=shown).data)


class AnswersView(APIView):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(
        summary="Send answers",
        description="Each answer gets a result of its own. `stored` and `duplicate` both mean "
        "that it is committed. To send files, use multipart: `answers` holds the list as JSON, and "
        "each file goes under its answer's id.",
        request=serializers.AnswerBatchSerializer,
        responses={
            200: serializers.ReceiptBatchSerializer,
            400: ProblemSerializer,
            409: ProblemSerializer,
        },
    )
    def post(self, request: Request) -> Response:
        user = caller(request)
        batch = request.data if isinstance(request.data, dict) else {}
        if batch.get("sender", str(user.public_id)) != str(user.public_id):
            return Response({"detail": _("These answers are someone else's.")}, status=409)
        entries = batch.get("answers")
        if isinstance(entries, str):  # a field of a multipart body
            entries = JSONParser().parse(BytesIO(entries.encode()))
        return Response(
            {"results": receive_answers(user=user, entries=entries, files=request.FILES)}
        )
